using Dunlin;
using UnityEngine;

[RequireComponent(typeof(DunlinAgent))]
sealed class Patrol : MonoBehaviour
{
    public Vector3[] posts = { new Vector3(8, 0, 0), new Vector3(0, 0, 8) };
    DunlinAgent agent;
    int next;

    void Start() => agent = GetComponent<DunlinAgent>();

    void Update()
    {
        if (agent.pathPending || agent.remainingDistance > agent.stoppingDistance) return;
        agent.SetDestination(posts[next]);
        next = (next + 1) % posts.Length;
    }
}
